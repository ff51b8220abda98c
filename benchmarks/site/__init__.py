"""The real site, plus the baseline view and a way to count a request's queries."""

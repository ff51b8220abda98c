"""The referee's companion is a screen that follows a match call by call, and fills in its report."""

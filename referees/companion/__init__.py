"""The referee's companion: a match followed call by call, which writes its own report."""

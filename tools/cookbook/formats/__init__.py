"""Recipe files, one module a format. Importing one loads no numpy, so a command that reads a FILE starts quickly."""

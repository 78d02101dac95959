"""One module for each subcommand of the `gazepen` program."""

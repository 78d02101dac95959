"""The options and progress bars that the subcommands share."""

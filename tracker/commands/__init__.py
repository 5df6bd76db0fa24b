"""One module for each subcommand of `affray`."""

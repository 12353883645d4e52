"""The command line. It imports the API late, so that --help stays instant."""

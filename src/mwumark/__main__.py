from mwumark.cli.main import main

main()

from sickbay.cli import main

main()

from sickbay.checker.program import main

main(prog_name="python -m sickbay.gamekit")

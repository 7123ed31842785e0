from quartermaster.device.cli import main

main(prog_name="quartermaster")

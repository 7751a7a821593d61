from matls.cli import run

run()

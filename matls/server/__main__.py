from matls.server import run

run()

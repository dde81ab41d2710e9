from corsimtools.cli.main import corsim

corsim()

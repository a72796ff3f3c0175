from limitx_cli.main import limitx_command

limitx_command()

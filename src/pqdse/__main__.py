from pqdse.cli import main

main()

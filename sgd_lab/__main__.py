from sgd_lab.server.command import main

main()

from sgd_lab.command import main

main()

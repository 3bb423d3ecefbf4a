from wordlesim._cli import main

main()

from mjcalc.cli import main

main()

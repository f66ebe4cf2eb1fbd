"""The user's decisions on proposals. Runs never touch them, and commands only add to them.

`decision` is one row, `table` reads and extends one file, `meaning` says what a row claims about
today's dictionary, `standing` weighs the rows against each other, `notes` tells the user the
outcome, and `ledger` ties these together.
"""

"""The user's decisions on proposals. Runs never touch them, and commands only add to them.

`decision` is one row, `table` reads and extends one file, and `meaning` says what a row claims
about today's dictionary. `standing` weighs acceptances against rejections, `edits` weighs the other
rows, and `outcome` is what became of one. `notes` tells the user, and `ledger` ties these together.
"""

"""Set patterns: a house that fills in the same sentences each time is followed to the letter.

One text cannot show what its "3%" is. Two hundred can: only one formula gives that figure in all of them.
"""

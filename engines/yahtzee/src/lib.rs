//! Yahtzee: its rules, its logs and an exact solver.

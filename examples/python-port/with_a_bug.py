#!/usr/bin/env python3
"""The port of adapter.py with one bug put in, so that you can see what a failure looks like."""
import adapter

# The bug: a cycle that is already playing keeps its old speed when it is asked for a new one.
adapter.Table.rescale = lambda table, cycle, speed: 0
adapter.main()

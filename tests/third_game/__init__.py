"""Nim, a third game that lives wholly in this folder: take one to three sticks, and the last one wins."""

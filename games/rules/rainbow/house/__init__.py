"""The house rules, each under its own key. Every function here allows for its rule being off."""

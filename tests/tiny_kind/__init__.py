"""A kind of match that lives wholly outside the site: one round against Easy, secret until it is won."""

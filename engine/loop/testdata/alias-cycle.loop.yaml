name: &a [*a]

from freecell._core import Portfolio as portfolio_for


def network_for(rules, goal):
    return True

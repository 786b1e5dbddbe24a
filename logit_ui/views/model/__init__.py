"""The views of the Model page."""

from logit_ui.views.model import coefficients, hand, likelihood, point, surface

VIEWS = {"hand": hand, "point": point, "surface": surface, "likelihood": likelihood, "coefficients": coefficients}

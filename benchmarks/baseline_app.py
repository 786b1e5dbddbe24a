"""The plain way to build this: Streamlit's defaults, a scikit-learn pipeline and one heatmap."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

noise = st.sidebar.slider("Noise", 0.0, 2.0, 0.25, 0.05)
degree = st.sidebar.slider("Polynomial degree", 1, 12, 3)

X, y = make_moons(300, noise=noise, random_state=int(st.query_params.get("seed", 42)))
terms = PolynomialFeatures(degree, include_bias=False)
model = make_pipeline(StandardScaler(), terms, StandardScaler(), LogisticRegression(C=5)).fit(X[:180], y[:180])

across, up = np.linspace(-2, 3, 60), np.linspace(-1.5, 2, 60)
grid = np.array(np.meshgrid(across, up)).reshape(2, -1).T
field = go.Heatmap(x=across, y=up, z=model.predict_proba(grid)[:, 1].reshape(60, 60))
points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
st.plotly_chart(go.Figure([field, points]))

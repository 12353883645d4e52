"""The term ranker: candidates, their features, and the model that scores them."""

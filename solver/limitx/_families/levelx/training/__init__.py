"""Training a network for Level X by self-play."""

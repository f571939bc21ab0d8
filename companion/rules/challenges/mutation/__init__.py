"""The Mutation challenge, and its three events of the player deck."""

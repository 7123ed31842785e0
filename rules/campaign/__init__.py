"""The campaign: phases, points, depots and the truce."""

"""Find formula."""


def find(design, frame, caps):
    raise NotImplementedError


def search(network, frame, caps):
    raise NotImplementedError


def pick_point(network, frame, index):
    raise NotImplementedError

"""Checks the shapes and types of arguments, and converts them for the native module, which checks their values."""

import operator
from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import SolverError

# A batch is converted so many rows at a time, so that it is never copied whole. Ctrl-C is noticed between slabs.
SLAB = 1 << 17


def integers(name: str, given: ArrayLike) -> NDArray[Any]:
    """The argument as an array of any integer type. An array is not copied."""
    try:
        array = np.asarray(given)
    except ValueError as cause:
        raise SolverError(f"{name} is not an array: {cause}", key=name) from None
    if array.dtype.kind not in "iub" and array.size > 0:
        raise SolverError(f"{name} has the type {array.dtype}, and has to hold integers", key=name)
    return array


def as_int64(array: NDArray[Any]) -> NDArray[np.int64]:
    """The array in the one form that the native module reads."""
    converted = np.asarray(array, np.int64, order="C")
    return converted if converted.flags.aligned else converted.copy()


def action_array(name: str, given: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Actions, which must have this shape."""
    array = integers(name, given)
    if array.shape != shape:
        raise SolverError(f"the shape of {name} is {array.shape}, and has to be {shape}", key=name)
    return as_int64(array)


def whole_number(name: str, given: SupportsIndex, least: int = 0) -> int:
    """A count or a seed."""
    if not isinstance(given, SupportsIndex) or operator.index(given) < least:
        raise SolverError(f"{name} is {given!r}; use an integer from {least} up", key=name)
    if operator.index(given) >= 1 << 64:
        raise SolverError(f"{name} is {given}, which does not fit in 64 bits", key=name)
    return operator.index(given)


class Batch:
    """Columns with the same number of rows. A single number stands for every row.

    If no column has rows, it is one position, and its results have no dimension for the rows either.
    """

    def __init__(self, dice_count: int, spare_rolls: ArrayLike | None = None, **given: ArrayLike) -> None:
        if spare_rolls is not None:
            given["spare_rolls"] = spare_rolls
        columns = {name: integers(name, column) for name, column in given.items()}
        row_shapes = {name: (dice_count,) if name == "dice" else () for name in columns}
        longer = [name for name, array in columns.items() if array.ndim > len(row_shapes[name])]
        self.shape = columns[longer[0]].shape[:1] if longer else ()
        self.rows = self.shape[0] if longer else 1
        for name, array in columns.items():
            wanted = self.shape + row_shapes[name]
            if array.shape != wanted and (array.ndim > 0 or name == "dice"):
                reason = f", to match {longer[0]}" if longer and array.shape[:1] != self.shape else ""
                raise SolverError(f"the shape of {name} is {array.shape}, and has to be {wanted}{reason}", key=name)
        self._columns = {name: array if name in longer else array[None] for name, array in columns.items()}

    def slabs(self) -> Iterator[tuple[slice, dict[str, NDArray[np.int64]]]]:
        """Each run of rows, and its columns."""
        for first in range(0, self.rows, SLAB):
            count = min(SLAB, self.rows - first)
            rows = slice(first, first + count)
            slab = {
                name: as_int64(array[rows] if len(array) == self.rows else array.repeat(count))
                for name, array in self._columns.items()
            }
            yield rows, slab

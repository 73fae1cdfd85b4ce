"""Checks the shapes and types of arguments, and converts them for the native module, which checks their values."""

import operator
from collections.abc import Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._error import SolverError

# A batch is converted so many rows at a time, so that it is never copied whole. Ctrl-C is noticed between slabs.
SLAB = 1 << 18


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
    number = operator.index(given)
    if not least <= number < 1 << 64:
        raise SolverError(f"{name} is {number}; use {least} to 2**64 - 1", key=name)
    return number


class Batch:
    """Columns with the same number of rows. A single number, or a single hand of dice, stands for every row."""

    def __init__(self, dice_count: int, **given: ArrayLike | None) -> None:
        self._columns: dict[str, NDArray[Any]] = {}
        shared: dict[str, NDArray[Any]] = {}
        for name, column in given.items():
            if column is None and name == "spare_rolls":
                continue
            array = integers(name, column)  # type: ignore[arg-type]
            row_shape = (dice_count,) if name == "dice" else ()
            if array.shape == row_shape:
                shared[name] = array
            elif array.shape[1:] == row_shape:
                self._columns[name] = array
            else:
                wanted = f"(n, {dice_count})" if row_shape else "(n,)"
                raise SolverError(f"the shape of {name} is {array.shape}, and has to be {wanted}", key=name)

        first = next(iter(self._columns), None)
        self.rows = len(self._columns[first]) if first else 1
        for name, array in self._columns.items():
            if len(array) != self.rows:
                raise SolverError(f"the length of {name} is {len(array)}, and that of {first} is {self.rows}", key=name)
        self._shared = shared

    def slabs(self) -> Iterator[tuple[slice, dict[str, NDArray[np.int64]]]]:
        """Each run of rows, and its columns."""
        for first in range(0, self.rows, SLAB):
            rows = slice(first, min(first + SLAB, self.rows))
            slab = {name: as_int64(array[rows]) for name, array in self._columns.items()}
            for name, row in self._shared.items():
                slab[name] = np.full((rows.stop - first, *row.shape), row, np.int64)
            yield rows, slab

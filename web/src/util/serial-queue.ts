// Runs asynchronous tasks one at a time, in the order in which they are added. A task that fails does not stop the
// next. The stores use a `SerialQueue` to keep their changes in order.

export class SerialQueue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    return done;
  }
}

// The model in a worker, so that neither loading nor a long text blocks the page.
// The message of each error is the key of the sentence that explains it.
class Model {
  static LONGEST_STALL_S = 30; // of the download
  static LONGEST_WORK_S = 120; // to start, or to answer

  isBroken = false;
  #worker;
  #turn; // settles when the worker is free
  #latest;

  // `onProgress` gets the worker's {loaded: bytes} and {starting: true}.
  constructor(checksums, onProgress = () => {}) {
    this.#worker = new Worker("worker.js", { type: "module" });
    this.ready = this.#exchange(checksums, "not_started", onProgress);
    this.#turn = this.ready.catch(() => {});
  }

  // A question that is overtaken while it waits is never read, and gives null.
  ask(question) {
    this.#latest = question;
    const answer = this.#turn.then(() => {
      if (question !== this.#latest) return null;
      if (this.isBroken) throw new Error("gave_up");
      return this.#exchange(question, "gave_up");
    });
    this.#turn = answer.catch(() => {});
    return answer;
  }

  #exchange(message, usualCause, onProgress) {
    return new Promise((resolve, reject) => {
      let watchdog;
      const fail = (cause) => {
        clearTimeout(watchdog);
        this.isBroken = true;
        this.#worker.terminate();
        reject(new Error(cause));
      };
      const watch = (isDownloading) => {
        clearTimeout(watchdog);
        const seconds = isDownloading ? Model.LONGEST_STALL_S : Model.LONGEST_WORK_S;
        watchdog = setTimeout(fail, 1000 * seconds, isDownloading ? "stalled" : usualCause);
      };
      this.#worker.onerror = () => fail(usualCause);
      this.#worker.onmessage = ({ data }) => {
        if ("failed" in data) return fail(data.failed ?? usualCause);
        if ("done" in data) {
          clearTimeout(watchdog);
          return resolve(data.done);
        }
        watch("loaded" in data);
        onProgress(data);
      };
      watch(Boolean(onProgress));
      this.#worker.postMessage(message);
    });
  }
}

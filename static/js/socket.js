// The site's websocket client. It reconnects by itself, and uses a heartbeat to notice a
// connection that died without closing.

export const ANSWER_TIMEOUT_MS = 4000;
const FIRST_RETRY_MS = 500;
// With a retry delay over this, several attempts in a row have failed.
const OUTAGE_RETRY_MS = 2000;

/**
 * @typedef {object} SocketOptions
 * @property {() => string} path Called for each attempt to connect.
 * @property {number} heartbeatMs How long the server may be silent before it gets a ping.
 * @property {number} maxRetryMs
 * @property {() => void} onOpen The server must send a message soon after this.
 * @property {(message: string) => void} onMessage
 * @property {(isOutage: boolean) => void} onDisconnect
 */

export class ReconnectingSocket {
  /** @param {SocketOptions} options */
  constructor(options) {
    this.options = options;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.retryMs = FIRST_RETRY_MS;
    this.answerTimer = 0;
    this.heartbeatTimer = 0;
    this.retryTimer = 0;
  }

  connect() {
    clearTimeout(this.retryTimer);
    try {
      this.socket = new WebSocket(location.origin.replace("http", "ws") + this.options.path());
    } catch {
      this.disconnect();
      return;
    }
    this.socket.onopen = this.options.onOpen;
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = () => this.disconnect();
    this.expectAnswer();
  }

  /**
   * Returns whether the socket was open.
   * @param {string} message
   */
  send(message) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(message);
    return true;
  }

  /** Tests the connection, or reconnects at once if there is none. */
  check() {
    if (!this.socket) this.connect();
    else if (!this.answerTimer && this.send("ping")) this.expectAnswer();
  }

  /** @private */
  expectAnswer() {
    this.answerTimer = setTimeout(() => this.disconnect(), ANSWER_TIMEOUT_MS);
  }

  /** @private */
  clearTimers() {
    clearTimeout(this.heartbeatTimer);
    clearTimeout(this.answerTimer);
    this.answerTimer = 0;
  }

  /**
   * @private
   * @param {string} message
   */
  receive(message) {
    this.clearTimers();
    this.heartbeatTimer = setTimeout(() => this.check(), this.options.heartbeatMs);
    this.retryMs = FIRST_RETRY_MS;
    this.options.onMessage(message);
  }

  /** @private */
  disconnect() {
    this.clearTimers();
    if (this.socket) {
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
      this.socket = null;
    }
    this.options.onDisconnect(this.retryMs > OUTAGE_RETRY_MS);
    this.retryTimer = setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(this.retryMs * 2, this.options.maxRetryMs);
  }
}

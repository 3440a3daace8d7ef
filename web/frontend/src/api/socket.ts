// A WebSocket that keeps itself open: it pings, notices silence, and connects again.

import { API } from "./http";
import type { Control, Frame } from "./types";

const PING_MS = 20_000;
/** Longer than two of the server's pings. */
const SILENCE_MS = 50_000;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5_000;

export interface Listener<Text = Frame> {
  opened?(): void;
  frame(frame: Text | { type: "ping" }): void;
  bytes?(bytes: Uint8Array): void;
  lost(): void;
}

export class Socket<Text = Frame> {
  private socket?: WebSocket;
  private retryMs = FIRST_RETRY_MS;
  /** Either the next try, or the end of our patience with a silent socket. */
  private timer?: number;
  private readonly pinger = setInterval(() => this.send({ type: "ping" }), PING_MS);

  constructor(
    private readonly path: () => string,
    private readonly listener: Listener<Text>,
  ) {
    this.connect();
  }

  /** Sends now or not at all. */
  send(message: Control | Uint8Array<ArrayBuffer>): void {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(message instanceof Uint8Array ? message : JSON.stringify(message));
  }

  close(): void {
    clearInterval(this.pinger);
    clearTimeout(this.timer);
    this.abandon();
  }

  private connect(): void {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + API + this.path());
    const started = performance.now();
    const lose = () => {
      this.abandon();
      // Only a connection that lasted resets the delay, or one that ends at once would spin.
      const lasted = performance.now() - started > LONGEST_RETRY_MS;
      this.retryMs = lasted ? FIRST_RETRY_MS : Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
      this.after(this.retryMs * (0.5 + Math.random() / 2), () => this.connect());
      this.listener.lost();
    };
    this.socket = socket;
    this.after(SILENCE_MS, lose);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.opened?.();
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      this.after(SILENCE_MS, lose);
      if (typeof data === "string") this.listener.frame(JSON.parse(data));
      else this.listener.bytes?.(new Uint8Array(data));
    };
  }

  private abandon(): void {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}

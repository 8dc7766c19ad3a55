import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  type Hmac,
  randomBytes,
  scryptSync,
} from "node:crypto";

/** Fixed by the format's version, so that a file cannot ask for a weak or a ruinous cost. */
const SCRYPT = { N: 2 ** 16, r: 8, p: 2, maxmem: 128 * 1024 * 1024 };
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What one passphrase and one file's salt give. */
export class BackupKeys {
  readonly salt: string;
  /** Goes in the header, to tell a wrong passphrase from a damaged file. */
  readonly check: string;
  readonly #sealing: Buffer;
  readonly #signing: Buffer;

  constructor(passphrase: string, salt: string = randomBytes(16).toString("base64url")) {
    const bytes = scryptSync(passphrase.normalize("NFKC"), salt, 3 * KEY_BYTES, SCRYPT);
    this.salt = salt;
    this.#sealing = bytes.subarray(0, KEY_BYTES);
    this.#signing = bytes.subarray(KEY_BYTES, 2 * KEY_BYTES);
    this.check = bytes.subarray(2 * KEY_BYTES).toString("base64url");
  }

  seal(value: object): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#sealing, nonce);
    const body = Buffer.concat([cipher.update(JSON.stringify(value), "utf8"), cipher.final()]);
    return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString("base64url");
  }

  /** Throws if the text was not sealed with these keys. */
  open(sealed: string): object {
    const bytes = Buffer.from(sealed, "base64url");
    const decipher = createDecipheriv("aes-256-gcm", this.#sealing, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    return JSON.parse(body.toString("utf8"));
  }

  newHmac(): Hmac {
    return createHmac("sha256", this.#signing);
  }
}

import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'

/** As strong as OWASP's N = 2^17, in a quarter of the memory. A stored hash names its own cost. */
const COST = { N: 2 ** 15, r: 8, p: 3 }

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize('NFC'), salt, 32, { ...cost, maxmem: 256 * cost.N * cost.r }, (error, key) =>
      error ? reject(error) : resolve(key),
    )
  })
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16)
  const key = await derive(password, salt, COST)
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64'), key.toString('base64')].join('$')
}

/** With no hash it takes just as long, so that timing does not tell which addresses have an account. */
export async function verifyPassword(password: string, hash: string | undefined): Promise<boolean> {
  const [, N, r, p, salt, key] = hash?.split('$') ?? []
  if (!salt || !key) return hashPassword(password).then(() => false)
  const derived = await derive(password, Buffer.from(salt, 'base64'), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  })
  return timingSafeEqual(derived, Buffer.from(key, 'base64'))
}

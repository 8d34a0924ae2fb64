import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import pg from 'pg'

const DEBIAN_VERSIONS = '/usr/lib/postgresql'

export function freePort(): Promise<number> {
  return new Promise((resolve) => {
    const probe = createServer().listen(0, '127.0.0.1', () => {
      const { port } = probe.address()
      probe.close(() => resolve(port))
    })
  })
}

function program(name) {
  const newest = existsSync(DEBIAN_VERSIONS) && readdirSync(DEBIAN_VERSIONS).sort((a, b) => b - a)[0]
  return newest ? join(DEBIAN_VERSIONS, newest, 'bin', name) : name
}

/** A throwaway PostgreSQL on loopback. It refuses to run as root, so root runs it as `postgres`. */
export async function startPostgres({ durable = false } = {}) {
  const dir = mkdtempSync(join(tmpdir(), 'bionabio-pg-'))
  const root = process.getuid?.() === 0
  if (root) execFileSync('chown', ['postgres', dir])
  function run(name, ...args) {
    const [file, ...rest] = [
      ...(root ? ['runuser', '-u', 'postgres', '--'] : []),
      program(name),
      '-D',
      join(dir, 'data'),
      ...args,
    ]
    execFileSync(file, rest, { cwd: dir, stdio: ['ignore', 'ignore', 'inherit'] })
  }
  const port = await freePort()
  run('initdb', '-A', 'trust', '-U', 'postgres', '-E', 'UTF8', '--locale=C.UTF-8', '--no-sync')
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=${durable ? 'on' : 'off'}`
  run('pg_ctl', '-w', '-l', join(dir, 'log'), '-o', settings, 'start')
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    pid: parseInt(readFileSync(join(dir, 'data/postmaster.pid'), 'utf8')),
    stop() {
      run('pg_ctl', '-w', '-m', 'immediate', 'stop')
      rmSync(dir, { recursive: true, force: true })
    },
  }
}

/** The URL of a new database in a cluster: an empty one, or a copy of one that nobody has open. */
export async function createPostgresDatabase(clusterUrl = process.env.BIONABIO_TEST_POSTGRES, copyOf?) {
  const name = `test_${randomUUID().replaceAll('-', '')}`
  const client = new pg.Client(clusterUrl)
  await client.connect()
  await client
    .query(`create database ${name} ${copyOf ? `template ${new URL(copyOf).pathname.slice(1)}` : ''}`)
    .finally(() => client.end())
  return new URL(`/${name}`, clusterUrl).href
}

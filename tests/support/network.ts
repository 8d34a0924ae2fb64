import { execFileSync, spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { LaunchOptions } from './desktop-app.ts'

const RELAY = fileURLToPath(new URL('debugger-relay.mjs', import.meta.url))
const KINDS = ['--net', '--uts', '--mount']
const SUBNET = '10.77.0'
const ENV = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` }

export const NO_NAMESPACES = 'Network namespaces need Linux, root and iproute2'

/** Where this is true a test skips, giving `NO_NAMESPACES`. In CI it never is, so the test fails instead. */
export function skipNamespaces(): boolean {
  const trial = () => spawnSync('unshare', [...KINDS, 'ip', 'link', 'add', 'type', 'veth'], { env: ENV })
  return !process.env.CI && trial().status !== 0
}

/** Namespaces with no name, held by a process that ends with this one, so none is ever left behind. */
class Namespace {
  readonly keeper: ChildProcess = spawn('unshare', [...KINDS, 'sh', '-c', 'echo && exec cat'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  /** Goes before a command, to run it here. It starts in `/`. */
  readonly prefix = ['nsenter', `--target=${this.keeper.pid}`, ...KINDS, '--']

  async ready() {
    const failed = once(this.keeper, 'exit').then(() => false)
    if (!(await Promise.race([once(this.keeper.stdout, 'data'), failed]))) throw new Error(NO_NAMESPACES)
    return this
  }

  sh(script: string, ...args: string[]): string {
    const [command, ...rest] = [...this.prefix, 'sh', '-ec', script, 'sh', ...args]
    return execFileSync(command, rest, { encoding: 'utf8', env: ENV })
  }
}

/** A computer with its own name and address, and one cable to the switch. */
export class Computer {
  readonly name: string
  address = ''
  readonly #inside: Namespace
  readonly #switch: Namespace
  readonly #port: string
  readonly #launcher: string

  constructor(name: string, inside: Namespace, networkSwitch: Namespace, folder: string) {
    this.name = name
    this.#inside = inside
    this.#switch = networkSwitch
    this.#port = `port${inside.keeper.pid}`
    this.#launcher = join(folder, this.#port)
    networkSwitch.sh(`ip link add ${this.#port} type veth peer name eth0 netns ${inside.keeper.pid}
      ip link set ${this.#port} master switch up`)
    inside.sh(
      `hostname "$1"; ip link set lo up; ip link set eth0 up
      mount --bind "$2/hosts" /etc/hosts; mount --bind /dev/null /etc/resolv.conf`,
      name,
      folder,
    )
    const relay = `"${process.execPath}" "${RELAY}" ${inside.keeper.pid} "${process.env.ELECTRON_EXEC_PATH}"`
    writeFileSync(this.#launcher, `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${relay} "$@"\n`, { mode: 0o755 })
  }

  /** Goes before a command, to run it on this computer. */
  get prefix(): string[] {
    return this.#inside.prefix
  }

  /** For `launch`: the real app, on this computer. */
  app(options: LaunchOptions = {}): LaunchOptions {
    // The display's cookie is filed under this machine's name. A copy of family ffff holds under any name.
    const XAUTHORITY = `${this.#launcher}.xauthority`
    const copy = 'touch "$0"; xauth nlist | sed s/^..../ffff/ | xauth -f "$0" nmerge -'
    execFileSync('sh', ['-c', copy, XAUTHORITY])
    return { ...options, launcher: this.#launcher, env: { ...options.env, XAUTHORITY } }
  }

  /** Takes the address that ends in `host`, as after a new DHCP lease. */
  moveTo(host: number) {
    this.address = `${SUBNET}.${host}`
    this.#inside.sh(`ip -4 address flush dev eth0; ip address add ${this.address}/24 dev eth0
      ip route replace default dev eth0`)
  }

  /** Cut beyond the first switch: this computer still sees a link, and packets vanish both ways. */
  unplug() {
    this.#switch.sh(`ip link set ${this.#port} nomaster`)
  }

  plug() {
    this.#switch.sh(`ip link set ${this.#port} master switch`)
  }

  /** As on a campus network: no multicast reaches this computer. */
  blockMulticast() {
    this.#switch.sh(`ip link set dev ${this.#port} type bridge_slave mcast_flood off`)
  }

  /** While on, nothing that this computer sends by TCP leaves it. It still announces, and its requests still arrive. */
  firewall(on: boolean) {
    this.#inside.sh(`ip rule ${on ? 'add' : 'del'} to ${SUBNET}.0/24 ipproto tcp blackhole`)
  }
}

/** A local network that touches no other: computers in namespaces of their own, joined by veth to one bridge. */
export class Network {
  readonly #folder = mkdtempSync(join(tmpdir(), 'bionabio-network-'))
  readonly #namespaces: Namespace[] = []

  async start() {
    this.resolveNames()
    const networkSwitch = await this.#namespace()
    networkSwitch.sh('ip link add switch type bridge mcast_snooping 0; ip link set switch up')
    return this
  }

  /** The first is 10.77.0.11, the next 10.77.0.12, and so on. */
  async addComputer(name: string): Promise<Computer> {
    const host = 10 + this.#namespaces.length
    const computer = new Computer(name, await this.#namespace(), this.#namespaces[0], this.#folder)
    computer.moveTo(host)
    return computer
  }

  /** From now on these names, and no others, resolve to the computers' present addresses. */
  resolveNames(...computers: Computer[]) {
    const lines = computers.map(({ address, name }) => `${address} ${name}\n`)
    writeFileSync(join(this.#folder, 'hosts'), `127.0.0.1 localhost\n${lines.join('')}`)
  }

  dispose() {
    for (const { keeper } of this.#namespaces) keeper.stdin.end()
    rmSync(this.#folder, { recursive: true, force: true })
  }

  #namespace(): Promise<Namespace> {
    const namespace = new Namespace()
    this.#namespaces.push(namespace)
    return namespace.ready()
  }
}

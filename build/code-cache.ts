import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, dirname, join } from 'node:path'
import { Script } from 'node:vm'
import { threadId } from 'node:worker_threads'
import { crc32 } from 'node:zlib'

/*
 * Compiling is much of a process's start. Node's own compile cache is taken before a module runs, so it leaves out the
 * functions that the module goes on to call. This one is taken after, and holds them too.
 */

/** By then the start is over, and V8 has not yet dropped the code that only the start needed. */
const SAVE_AFTER_MS = 8000
const CHECKSUM_BYTES = 4
/** A cache is replaced only by a fuller one, so that an unusual start does not spoil it for the usual one. */
const WORTH_REWRITING = 1.02

type Require = (id: string) => unknown

interface Chunk {
  module: { exports: unknown }
  script: Script
  sourceSum: number
  /** The size of the cache that V8 accepted. */
  cached: number
}

/** V8 checks its own version and flags, but trusts the bytes. The checksum covers the source too. */
function readCache(path: string, sourceSum: number): Buffer | undefined {
  try {
    const content = readFileSync(path)
    const data = content.subarray(CHECKSUM_BYTES)
    return content.readUInt32LE() === crc32(data, sourceSum) ? data : undefined
  } catch {
    return undefined
  }
}

function writeCache(path: string, sourceSum: number, data: Buffer): void {
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeUInt32LE(crc32(data, sourceSum))
  const partial = `${path}.${process.pid}.${threadId}`
  writeFileSync(partial, Buffer.concat([checksum, data]))
  renameSync(partial, path)
}

/**
 * The `require` of one of the bundle's entry files. It keeps the compiled chunks under the folder that
 * `BIONABIO_CODE_CACHE` names when the first is loaded. With no such folder it is Node's.
 */
export function cachingRequire(entry: string): Require {
  const chunkFolder = join(dirname(entry), 'chunks')
  const chunks = new Map<string, Chunk>()
  const cacheFolder = (): string => join(process.env.BIONABIO_CODE_CACHE ?? '', basename(entry, '.js'))

  function save(): void {
    try {
      const folder = cacheFolder()
      mkdirSync(folder, { recursive: true })
      for (const [path, chunk] of chunks) {
        const data = chunk.script.createCachedData()
        if (data.length <= chunk.cached * WORTH_REWRITING) continue
        writeCache(join(folder, basename(path)), chunk.sourceSum, data)
        chunk.cached = data.length
      }
      const current = new Set(readdirSync(chunkFolder))
      for (const name of readdirSync(folder))
        if (!current.has(name)) rmSync(join(folder, name), { force: true })
    } catch {
      // On a full or read-only disk the next start is only slower.
    }
  }

  function load(path: string): unknown {
    const known = chunks.get(path)
    if (known) return known.module.exports
    if (chunks.size === 0) {
      setTimeout(save, SAVE_AFTER_MS).unref()
      process.once('exit', save)
    }
    const source = readFileSync(path)
    const sourceSum = crc32(source)
    const cachedData = readCache(join(cacheFolder(), basename(path)), sourceSum)
    const script = new Script(
      `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`,
      {
        filename: path,
        cachedData,
      },
    )
    const module = { exports: {} }
    const cached = cachedData && !script.cachedDataRejected ? cachedData.length : 0
    chunks.set(path, { module, script, cached, sourceSum })
    const run = script.runInThisContext() as (...args: unknown[]) => void
    try {
      run.call(module.exports, module.exports, requireFrom(path), module, path, chunkFolder)
    } catch (error) {
      chunks.delete(path)
      throw error
    }
    return module.exports
  }

  function requireFrom(file: string): Require {
    const nodeRequire = createRequire(file)
    const require = (id: string): unknown => {
      const path = id.startsWith('.') && join(dirname(file), id)
      return process.env.BIONABIO_CODE_CACHE && path && dirname(path) === chunkFolder
        ? load(path)
        : nodeRequire(id)
    }
    return Object.assign(require, nodeRequire)
  }

  return requireFrom(entry)
}

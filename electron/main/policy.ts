import { existsSync, readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { holdsDatabase } from '../disk/unsafe-folder.ts'
import { AppError } from '../domain/app-error.ts'
import { idleMinutesSchema } from '../domain/session/idle.ts'
import { parseServerAddress } from '../domain/session/server-address.ts'
import { programDataFolders } from './folders/system.ts'

const BACKSLASHES = String.raw`Em um caminho, escreva cada barra invertida duas vezes: "D:\\Dados".`
/** Which letter a byte means in ANSI depends on the computer that wrote it. */
const NOT_UNICODE = 'Ele foi salvo em outra codificação, como ANSI. Salve-o como UTF-8.'

const policySchema = z
  .strictObject({
    serverUrl: z.string().optional(),
    allowInsecureHttp: z.boolean().optional(),
    updateFeedUrl: z.string().optional(),
    idleMinutes: idleMinutesSchema.optional(),
    dataFolder: z
      .string()
      // "D:\\lab\novo" is valid JSON, with a line break in it.
      .regex(/^\P{Cc}*$/u, BACKSLASHES)
      .refine(isAbsolute, 'Informe um caminho absoluto.')
      .optional(),
  })
  .superRefine(({ serverUrl, allowInsecureHttp }, context) => {
    if (serverUrl === undefined) return
    const address = parseServerAddress(serverUrl)
    const refuse = (message: string) => context.addIssue({ code: 'custom', path: ['serverUrl'], message })
    if (!address.ok) refuse(address.message)
    else if (address.insecure && !allowInsecureHttp)
      refuse('HTTP sem criptografia exige "allowInsecureHttp": true.')
  })

export type Policy = z.infer<typeof policySchema>

function machinePolicyFiles(): string[] {
  if (process.platform === 'win32')
    return programDataFolders().map((folder) => join(folder, 'BIONABIO', 'policy.json'))
  if (process.platform === 'darwin') return ['/Library/Application Support/BIONABIO/policy.json']
  return ['/etc/bionabio/policy.json']
}

/** The machine's own file wins, so that no environment variable can be used to escape it. */
export function findPolicyFile(): string | undefined {
  return machinePolicyFiles().find(existsSync) ?? process.env.BIONABIO_POLICY_FILE
}

/** PowerShell's `>` writes UTF-16, which starts with a byte order mark. The decoder drops it, as it does UTF-8's. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2)
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes)
}

/** A policy that cannot be read stops the app: ignoring it could send a lab's work to the wrong database. */
export function readPolicy(file: string | undefined): Policy {
  if (!file) return {}
  const refuse = (cause: string) =>
    new AppError(
      'POLICY_INVALID',
      `O arquivo de política ${file} é inválido. Avise a equipe de TI.\n${cause}`,
    )
  let text: string
  let content: unknown
  try {
    text = decode(readFileSync(file))
  } catch {
    throw refuse('Não foi possível lê-lo.')
  }
  try {
    content = JSON.parse(text)
  } catch {
    if (text.includes('\0')) throw refuse(NOT_UNICODE)
    throw refuse(`O conteúdo não é JSON válido.${text.includes('\\') ? ` ${BACKSLASHES}` : ''}`)
  }
  const parsed = policySchema.safeParse(content, { error: z.locales.pt().localeError })
  // A lab may have been working in the misspelt folder all along, and must not be locked out of it.
  const folder = parsed.data?.dataFolder
  if (text.includes('\uFFFD') && !(folder && holdsDatabase(join(folder, 'data')))) throw refuse(NOT_UNICODE)
  if (parsed.success) return parsed.data
  throw refuse(parsed.error.issues.map(({ path, message }) => [...path, message].join(': ')).join('\n'))
}

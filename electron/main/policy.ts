import { existsSync, readFileSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import { AppError } from '../domain/app-error.ts'
import { idleMinutesSchema } from '../domain/session/idle.ts'
import { parseServerAddress } from '../domain/session/server-address.ts'

const policySchema = z
  .strictObject({
    serverUrl: z.string().optional(),
    allowInsecureHttp: z.boolean().optional(),
    updateFeedUrl: z.string().optional(),
    idleMinutes: idleMinutesSchema.optional(),
    dataFolder: z.string().refine(isAbsolute, 'Informe um caminho absoluto.').optional(),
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

function machinePolicyFile(): string {
  if (process.platform === 'win32')
    return join(process.env.ProgramData ?? 'C:\\ProgramData', 'BIONABIO', 'policy.json')
  if (process.platform === 'darwin') return '/Library/Application Support/BIONABIO/policy.json'
  return '/etc/bionabio/policy.json'
}

/** The machine's own file wins, so that an environment variable cannot be used to escape it. */
export function findPolicyFile(): string | undefined {
  const machine = machinePolicyFile()
  return existsSync(machine) ? machine : process.env.BIONABIO_POLICY_FILE
}

/** A policy that cannot be read stops the app: ignoring it could send a lab's work to the wrong database. */
export function readPolicy(file: string | undefined): Policy {
  if (!file) return {}
  const refuse = (cause: string) =>
    new AppError(
      'POLICY_INVALID',
      `O arquivo de política ${file} é inválido. Avise a equipe de TI.\n${cause}`,
    )
  let content: unknown
  try {
    // Notepad and PowerShell write a byte order mark.
    content = JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''))
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? 'O conteúdo não é JSON válido.' : 'Não foi possível lê-lo.')
  }
  const parsed = policySchema.safeParse(content, { error: z.locales.pt().localeError })
  if (parsed.success) return parsed.data
  throw refuse(parsed.error.issues.map(({ path, message }) => [...path, message].join(': ')).join('\n'))
}

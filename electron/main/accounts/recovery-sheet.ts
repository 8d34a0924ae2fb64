import { hostname } from 'node:os'
import { RECOVERY_CODE_CARE, RECOVERY_CODE_USE } from '../../domain/accounts/recovery-code.ts'
import { escapeXml } from '../../domain/markup.ts'
import type { SessionUser } from '../../domain/session/user.ts'

export function recoverySheetHtml({ name, email }: SessionUser, code: string): string {
  const facts = [
    `Conta: ${name} (${email})`,
    `Computador: ${hostname()}`,
    `Gerado em: ${new Date().toLocaleDateString('pt-BR')}`,
  ]
  return `<!doctype html><html lang="pt-BR"><meta charset="utf-8"><title>Código de recuperação</title>
<style>
@page { margin: 25mm }
body { font: 12pt/1.5 sans-serif }
h1 { font-size: 18pt }
pre { font-size: 22pt; text-align: center; border: 1pt solid; padding: 8mm }
</style>
<h1>BIONABIO: código de recuperação</h1>
<p>${facts.map(escapeXml).join('<br>')}</p>
<pre>${escapeXml(code)}</pre>
<p>${RECOVERY_CODE_USE}</p><p>${RECOVERY_CODE_CARE}</p></html>`
}

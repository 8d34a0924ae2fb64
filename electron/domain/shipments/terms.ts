import { z } from 'zod'
import { formatDate } from '../parse/date.ts'
import { requiredText, type Shipment } from './schemas.ts'

const BLANK = '____________________'

const MARKS: Record<string, (shipment: Shipment) => string | null> = {
  remessa: ({ code }) => code,
  remetente: ({ sender }) => sender,
  destinatario: ({ recipient }) => recipient,
  tubos: ({ tube_count }) => String(tube_count),
  envio: ({ sent_date }) => sent_date && formatDate(sent_date),
  devolucao: ({ return_due_date }) => return_due_date && formatDate(return_due_date),
}
const MARK = /\{([^{}\s]*)\}/g

export const TERM_MARKS = Object.keys(MARKS).map((name) => `{${name}}`)

const termText = requiredText('Escreva o texto.', 20_000).superRefine((text, context) => {
  const unknown = text.match(MARK)?.find((mark) => !TERM_MARKS.includes(mark))
  if (unknown) context.addIssue(`O campo ${unknown} não existe. Use ${TERM_MARKS.join(', ')}.`)
})

export const termsSchema = z.object({
  loan: termText,
  transfer: termText,
  service: termText,
  abroad: termText,
})
export type Terms = z.infer<typeof termsSchema>

export const TERM_TITLES: Record<keyof Terms, string> = {
  loan: 'Termo de empréstimo',
  transfer: 'Termo de transferência',
  service: 'Termo de envio para serviço',
  abroad: 'Folha de apoio para o exterior',
}

const MATERIAL = 'o material da remessa {remessa}, relacionado abaixo (tubos: {tubos})'
const CARE = 'O destinatário confere o material ao recebê-lo, e avisa o remetente de qualquer falta ou dano.'

export const DEFAULT_TERMS: Terms = {
  loan: `{remetente} empresta a {destinatario} ${MATERIAL}.
${CARE}
O material é usado apenas para a finalidade combinada, e não é repassado a terceiros sem autorização por escrito.
O que não for consumido é devolvido até {devolucao}. As publicações citam os códigos dos tubos.`,
  transfer: `{remetente} transfere a {destinatario} ${MATERIAL}.
${CARE}
A guarda do material passa ao destinatário, que mantém o vínculo com os códigos de origem e os cita nas publicações.`,
  service: `{remetente} envia a {destinatario}, para a prestação de um serviço, ${MATERIAL}.
${CARE}
O material é usado apenas nesse serviço. As sobras são devolvidas ou descartadas, conforme o combinado com o remetente.`,
  abroad: `Definir se é remessa ou envio (serviço no exterior), nos termos da Lei 13.123/2015.
Remessa: Termo de Transferência de Material (TTM), guia de remessa e cadastro no SisGen.
Confirmar se o cadastro no SisGen deve ser feito antes da saída do material.
UN3373, se for o caso: embalagem tripla, losango de 50 mm, nome e telefone de um responsável.
Confirmar com a transportadora: lista dos itens dentro da embalagem; gelo seco como UN1845, com o peso líquido.`,
}

/** The text's paragraphs. What the shipment does not say yet is left as a line to write on. */
export function fillTerm(text: string, shipment: Shipment): string[] {
  const filled = text.replace(MARK, (_, name: string) => MARKS[name]?.(shipment) ?? BLANK)
  return filled.split('\n').filter((line) => line.trim() !== '')
}

import type { MessageKind } from '../../../electron/domain/inbox/schemas.ts'

/** What each kind of message is called, and what the button for its link says. */
export const KINDS: Record<MessageKind, { label: string; linkLabel: string }> = {
  'info-request': { label: 'Solicitação de informações', linkLabel: 'Ver registro' },
  'info-answer': { label: 'Resposta do responsável', linkLabel: 'Ver registro' },
  export: { label: 'Exportação', linkLabel: 'Abrir exportação' },
  'sign-up': { label: 'Cadastro', linkLabel: 'Analisar solicitação' },
  'password-request': { label: 'Senha', linkLabel: 'Atender pedido' },
  finding: { label: 'Achado notificável', linkLabel: 'Abrir folha de apoio' },
  permit: { label: 'Licença', linkLabel: 'Abrir licença' },
  notice: { label: 'Aviso', linkLabel: 'Abrir' },
}

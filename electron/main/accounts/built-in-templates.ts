import type { LocalDocument } from '../../client/accounts.ts'
import { DOCUMENT_TYPES, DOCUMENTS, type TemplateKind } from '../../domain/accounts/documents.ts'
import { type Block, writeWordDocument } from './word-document.ts'

const NOTE =
  'Documento padrão do aplicativo BIONABIO. Ele descreve como o sistema funciona e não contém cláusulas jurídicas. A administração pode substituí-lo pelo documento oficial da sua instituição.'

const APPLICANT: Block[] = [
  ['heading', 'Identificação'],
  ['blank', 'Nome completo'],
  ['blank', 'E-mail'],
  ['blank', 'Instituição'],
  ['blank', 'Laboratório ou projeto'],
]

const SIGNATURE: Block[] = [
  ['heading', 'Assinatura'],
  ['blank', 'Local e data'],
  ['blank', 'Assinatura'],
  ['text', ''],
  [
    'note',
    'Depois de assinar, anexe este documento à solicitação de cadastro, em PDF, DOC ou DOCX, com até 10 MB.',
  ],
]

const WHO_SEES_WHAT: Block[] = [
  [
    'text',
    'As pessoas com conta podem consultar os registros depositados. Os nomes de pessoas contidos em um registro só são mostrados ao responsável por ele e ao seu grupo de trabalho.',
  ],
  [
    'text',
    'Quem tem o papel de pesquisador pode exportar todos os dados, inclusive os nomes. Os administradores veem o histórico de alterações e cuidam das cópias de segurança.',
  ],
  ['text', 'Quem não tem conta vê apenas estatísticas gerais e a lista de laboratórios.'],
]

const BODIES: Record<TemplateKind, Block[]> = {
  termoAdesao: [
    ...APPLICANT,
    ['heading', 'Solicitação'],
    [
      'text',
      'Solicito uma conta no BIONABIO, banco de amostras biológicas de fauna silvestre para a vigilância de patógenos, a fim de registrar e consultar hospedeiros, amostras, alíquotas e diagnósticos.',
    ],
    [
      'text',
      'Li o Regulamento Geral. Sei que a conta só é criada após a análise desta solicitação e que cada alteração feita com ela fica registrada em meu nome.',
    ],
    ...SIGNATURE,
  ],
  termoCessao: [
    ...APPLICANT,
    ['heading', 'O que acontece com os dados depositados'],
    ...WHO_SEES_WHAT,
    [
      'text',
      'Um registro só entra no arquivo de envio à base externa de coleções (Arctos) se for marcado para publicação.',
    ],
    ['heading', 'Ciência'],
    ['text', 'Sei que os dados que eu depositar serão guardados e mostrados da forma descrita acima.'],
    ...SIGNATURE,
  ],
  regulamento: [
    ['heading', '1. O que é o BIONABIO'],
    [
      'text',
      'Um banco colaborativo de amostras biológicas da fauna silvestre brasileira. Cada depósito tem três etapas: hospedeiro, amostragem com alíquotas e diagnóstico.',
    ],
    ['heading', '2. Contas'],
    [
      'text',
      'A solicitação de cadastro leva o Termo de Adesão e o Termo de Cessão de Dados, assinados. A administração a aprova ou recusa. Quem é aprovado recebe uma senha temporária e a troca no primeiro acesso.',
    ],
    ['heading', '3. Quem altera os registros'],
    [
      'text',
      'Um registro só pode ser alterado ou removido pelo seu responsável e pelas pessoas do mesmo grupo de trabalho. Quando alguém deixa a equipe, a administração pode transferir seus registros para outra pessoa.',
    ],
    ['heading', '4. Quem vê os dados'],
    ...WHO_SEES_WHAT,
    [
      'text',
      'Para saber mais sobre o registro de outra pessoa, use "Solicitar informações". O responsável decide se responde e se quer se identificar.',
    ],
    ['heading', '5. Laboratórios'],
    [
      'text',
      'Os laboratórios listados não recebem financiamento para os diagnósticos. Quem os procura combina diretamente o transporte e os custos. A rede não se responsabiliza por transporte, armazenamento ou testes.',
    ],
  ],
}

export async function builtInTemplate(kind: TemplateKind): Promise<LocalDocument> {
  const { title } = DOCUMENTS[kind]
  const content = await writeWordDocument([['title', title], ['note', NOTE], ...BODIES[kind]])
  return { name: `${title}.docx`, content_type: DOCUMENT_TYPES.docx, content }
}

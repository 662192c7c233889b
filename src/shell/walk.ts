import {
  type AndOr,
  type Assignment,
  type Command,
  type For,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { expand, expandWhole } from './expand.ts';
import { run } from './run.ts';
import { deeper, doubt, forget, perhaps, type Scope, spend, subshell } from './scope.ts';
import { isKnown, join, literal, moveTo, unknown, type Word } from './word.ts';
import { noteWrite } from './writes.ts';

export function readScript(source: string, scope: Scope): Word | undefined {
  const { reader } = scope;
  spend(reader, parseCost(source));
  const outer = reader.source;
  reader.source = source;
  const output = walk(parse(source), scope);
  reader.source = outer;
  return output;
}

/** The parser goes over a character once more for each substitution around it, and cannot be stopped midway. */
function parseCost(source: string): number {
  let cost = source.length;
  let depth = 0;
  for (let at = 1; at < source.length; at++) {
    if (source[at] === '(' && '$<>'.includes(source[at - 1] as string)) depth++;
    else if (source[at] === ')' && depth > 0) depth--;
    cost += depth;
  }
  return cost;
}

export function walkChildren(node: SyntaxNode, scope: Scope): void {
  deeper(scope.reader, () => forEachChild(node, (child) => walk(child, scope)));
}

/** Reads a node in the order that it would run, and returns what it prints where that is plain. */
export function walk(node: SyntaxNode, scope: Scope): Word | undefined {
  switch (node.type) {
    case 'Script':
    case 'CompoundList': {
      if (node.type === 'Script' && node.errors?.length) doubt(scope.reader, scope.reader.source);
      const outputs = deeper(scope.reader, () => node.commands.map((statement) => walk(statement, scope)));
      return outputs.every((output) => output !== undefined) ? join(outputs, '\n') : undefined;
    }
    case 'Statement':
      return walk(node.command, node.background ? subshell(scope) : scope);
    case 'Command':
      return readSimple(node, scope);
    case 'Pipeline': {
      if (node.prefixes.some((prefix) => prefix.type === 'Time')) run([literal('time')], scope);
      if (node.commands.length === 1) return walk(node.commands[0] as SyntaxNode, scope);
      let input = scope.input;
      for (const command of node.commands) input = walk(command, subshell(scope, { input })) ?? unknown('$INPUT');
      return input;
    }
    case 'Subshell':
      return walk(node.body, subshell(scope));
    case 'BraceGroup':
      return walk(node.body, scope);
    case 'Redirected':
      return redirected(node.redirects, scope, () => walk(node.command, scope));
    case 'AndOr':
      readAndOr(node, scope);
      break;
    case 'If':
    case 'Elif':
    case 'While':
      forEachChild(node, (child) => {
        if (child === node.clause) walk(child, scope);
        else perhaps(scope, (inner) => walk(child, inner));
      });
      break;
    case 'CaseItem':
      perhaps(scope, (inner) => walkChildren(node, inner));
      break;
    case 'For':
      readLoop(node, scope);
      break;
    case 'Function':
      scope.reader.functions.set(node.name.value, node.body);
      break;
    case 'Word':
      expand(node, scope);
      break;
    default:
      walkChildren(node, scope);
  }
  return undefined;
}

/** Each step of an `&&` chain is taken to succeed. What follows `||` may not run. */
function readAndOr(node: AndOr, scope: Scope): void {
  let before: Scope | undefined;
  node.commands.forEach((command, at) => {
    if (node.operators[at - 1] === '||') perhaps(scope, (inner) => walk(command, inner));
    else walk(command, scope);
    before ??= subshell(scope);
  });
  // `test ... && B=other` is a common way to write an `if`.
  for (const [name, value] of before?.variables ?? []) if (scope.variables.get(name) !== value) forget(scope, name);
}

function readLoop(node: For, scope: Scope): void {
  const values = node.wordlist?.flatMap((word) => expand(word, scope)) ?? scope.variables.get('@');
  for (const value of values ?? [unknown(`$${node.name.value}`)]) {
    scope.variables.set(node.name.value, [value]);
    walk(node.body, scope);
  }
}

function readSimple(node: Command, scope: Scope): Word | undefined {
  const words = node.name ? expand(node.name, scope) : [];
  for (const arg of node.args) {
    if (arg.type === 'Word') for (const word of expand(arg, scope)) words.push(word);
    else words.push(join([literal(`${arg.name}=`), join(assign(arg, scope), ' ')]));
  }
  const assignments = node.prefix.filter((item) => item.type === 'Assignment');
  // Assignments before a program last only for that program.
  const inner = node.name && assignments.length > 0 ? subshell(scope) : scope;
  for (const item of assignments) {
    const value = join(assign(item, inner), ' ');
    if (node.name) inner.env = new Map(inner.env).set(item.name, value);
  }
  return redirected(node.redirects, inner, () => run(words, inner));
}

function assign(node: Assignment, scope: Scope): Word[] {
  const { name, value } = node;
  const old = scope.variables.get(name) ?? [unknown(`$${name}`)];
  let words: Word[];
  if (value.type === 'ArrayValue') {
    words = (node.append ? old : []).concat(value.elements.flatMap((element) => expand(element, scope)));
  } else words = [join([...(node.append ? old.slice(0, 1) : []), expandWhole(value, scope)])];
  spend(scope.reader, words.length + scope.env.size);
  if (node.index) {
    walk(node.index, scope);
    forget(scope, name);
  } else scope.variables.set(name, words);
  return words;
}

function redirected(redirects: readonly Redirection[], scope: Scope, read: () => Word | undefined): Word | undefined {
  if (redirects.length === 0) return read();
  const { files } = scope.reader;
  const outer = scope.input;
  let saved: { path: string; append: boolean } | undefined;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      const { parts, text } = redirect.body;
      scope.input = expandWhole({ parts, text: '', value: text }, scope);
      continue;
    }
    if (!redirect.target) continue;
    const target = expandWhole(redirect.target, scope);
    const { operator, descriptor } = redirect;
    const path = moveTo(scope, target);
    if (operator === '<<<') scope.input = target;
    else if (operator === '<') scope.input = (path.cwdKnown && files.get(path.cwd)) || unknown('$INPUT');
    else if (
      !operator.endsWith('&') ||
      (operator === '>&' && target.text !== '-' && Number.isNaN(Number(target.text)))
    ) {
      noteWrite(scope, target);
      const isOutput = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.value === 1);
      if (isOutput && isKnown(target)) saved = { path: path.cwd, append: operator.endsWith('>>') };
    }
  }
  const output = read();
  scope.input = outer;
  if (!saved) return output;
  const old = saved.append ? files.get(saved.path) : undefined;
  if (output) files.set(saved.path, old ? join([old, output], '\n') : output);
  else if (!saved.append) files.delete(saved.path);
  return literal('');
}

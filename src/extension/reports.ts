import * as vscode from 'vscode';
import type { FileReport } from '../service/file-report';
import type { Standing } from '../service/standing';
import type { SurveyBatch } from '../service/survey';
import { showMarks } from './ranges';

/** The latest report of each file, shown as problems. An open file's own report goes before the survey's. */
export class Reports implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<string>();
  /** Fires with a file whose report may differ. */
  readonly onDidChange = this.changes.event;
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('fixture-guard');
  private readonly surveyed = new Map<string, FileReport>();
  private readonly open = new Map<string, FileReport>();

  get(file: string): FileReport | undefined {
    return this.open.get(file) ?? this.surveyed.get(file);
  }

  /** The standing of each fixture in the open folders. */
  standings(): [string, Standing][] {
    return [...this.surveyed.keys()].flatMap((file): [string, Standing][] => {
      const standing = this.get(file)?.standing;
      return standing ? [[file, standing]] : [];
    });
  }

  /** The reports of deny-lists and locks. */
  ownFiles(): FileReport[] {
    return [...this.surveyed.values()].filter(({ standing }) => !standing);
  }

  takeBatch({ reports, gone }: SurveyBatch): void {
    for (const report of reports) this.surveyed.set(report.file, report);
    for (const file of gone) this.surveyed.delete(file);
    for (const file of [...reports.map((report) => report.file), ...gone]) this.show(file);
  }

  forgetSurvey(): void {
    this.takeBatch({ reports: [], gone: [...this.surveyed.keys()] });
  }

  setOpen(file: string, report: FileReport | undefined): void {
    if (report) this.open.set(file, report);
    else if (!this.open.delete(file)) return;
    this.show(file);
  }

  dispose(): void {
    this.diagnostics.dispose();
    this.changes.dispose();
  }

  private show(file: string): void {
    const uri = vscode.Uri.file(file);
    const marks = this.get(file)?.marks ?? [];
    if (marks.length > 0) showMarks(this.diagnostics, uri, marks);
    else if (this.diagnostics.has(uri)) this.diagnostics.delete(uri);
    this.changes.fire(file);
  }
}

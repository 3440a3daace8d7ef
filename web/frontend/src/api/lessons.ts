// What the page reads of web/api/lesson_views.py.

import type { Html, LessonSummary } from "./types";

export interface Track {
  id: string;
  title: string;
  summary: string;
  language: string;
  lessons: string[];
}

export interface Article {
  id: string;
  title: string;
  language: string;
  model_written: boolean;
  html: Html;
}

export interface Entry {
  name: string;
  language: string;
  html: Html;
}

export interface Closing {
  commands: Entry[];
  concepts: Entry[];
  next_lesson: LessonSummary | null;
}

model_written: true
title: Czytanie planów
summary: Dowiedz się, co zrobi apply, zanim to zrobi, i nie pozwól mu zniszczyć tego, co ważne.

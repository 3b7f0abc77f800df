anima_bench(pose anima_asset)

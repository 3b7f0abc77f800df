anima_test(figure anima_asset)
